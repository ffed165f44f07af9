// The script of a page that does not play online. online/main.js is the other.
import { startPage } from "./play.js";

startPage();
