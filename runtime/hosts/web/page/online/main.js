// The script of a page that was exported with --netplay.
import { startPage } from "../play.js";
import { Online } from "./online.js";

startPage(Online);
