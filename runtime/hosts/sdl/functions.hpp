// SDL's header, with every function that Mote calls made to load SDL at the first call. One that is left out
// of the list works too, but then mote cannot start without SDL, which a test notices.
#pragma once

#define SDL_MAIN_HANDLED
#define SDL_DISABLE_ANALYZE_MACROS  // Or clang-tidy would see SDL_free as a macro.
#include <SDL.h>

#include "runtime/platform/late_library.hpp"

namespace mote {

#ifdef MOTE_STATIC_SDL
#define LATE(name) using ::name
#else
#define LATE(name) MOTE_LATE_FUNCTION("libSDL2-2.0.so.0", name)
#endif
LATE(SDL_CloseAudioDevice);
LATE(SDL_CreateRGBSurfaceWithFormatFrom);
LATE(SDL_CreateRenderer);
LATE(SDL_CreateTexture);
LATE(SDL_CreateWindow);
LATE(SDL_DestroyRenderer);
LATE(SDL_DestroyTexture);
LATE(SDL_DestroyWindow);
LATE(SDL_DisableScreenSaver);
LATE(SDL_EnableScreenSaver);
LATE(SDL_FreeSurface);
LATE(SDL_GameControllerAddMapping);
LATE(SDL_GameControllerClose);
LATE(SDL_GameControllerGetAxis);
LATE(SDL_GameControllerGetButton);
LATE(SDL_GameControllerName);
LATE(SDL_GameControllerOpen);
LATE(SDL_GetClipboardText);
LATE(SDL_GetCurrentVideoDriver);
LATE(SDL_GetDisplayUsableBounds);
LATE(SDL_GetError);
LATE(SDL_GetKeyFromScancode);
LATE(SDL_GetNumVideoDisplays);
LATE(SDL_GetPlatform);
LATE(SDL_GetRendererOutputSize);
LATE(SDL_GetScancodeFromKey);
LATE(SDL_GetWindowFlags);
LATE(SDL_GetWindowPosition);
LATE(SDL_GetWindowSize);
LATE(SDL_GetWindowTitle);
LATE(SDL_InitSubSystem);
LATE(SDL_IsGameController);
LATE(SDL_JoystickClose);
LATE(SDL_JoystickGetDeviceInstanceID);
LATE(SDL_JoystickGetGUID);
LATE(SDL_JoystickGetGUIDString);
LATE(SDL_JoystickNumAxes);
LATE(SDL_JoystickNumButtons);
LATE(SDL_JoystickOpen);
LATE(SDL_JoystickUpdate);
LATE(SDL_LoadFunction);
LATE(SDL_LoadObject);
LATE(SDL_LockAudioDevice);
LATE(SDL_OpenAudioDevice);
LATE(SDL_PauseAudioDevice);
LATE(SDL_PollEvent);
LATE(SDL_QuitSubSystem);
LATE(SDL_RenderClear);
LATE(SDL_RenderCopy);
LATE(SDL_RenderPresent);
LATE(SDL_SetClipboardText);
LATE(SDL_SetHint);
LATE(SDL_SetMainReady);
LATE(SDL_SetRelativeMouseMode);
LATE(SDL_SetRenderDrawColor);
LATE(SDL_SetRenderTarget);
LATE(SDL_SetTextureScaleMode);
LATE(SDL_SetWindowFullscreen);
LATE(SDL_SetWindowIcon);
LATE(SDL_SetWindowMinimumSize);
LATE(SDL_SetWindowTitle);
LATE(SDL_ShowCursor);
LATE(SDL_ShowSimpleMessageBox);
LATE(SDL_UnlockAudioDevice);
LATE(SDL_UpdateTexture);
LATE(SDL_free);
LATE(SDL_getenv);
LATE(SDL_setenv);
#undef LATE

}  // namespace mote
