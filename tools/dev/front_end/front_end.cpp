#include "tools/dev/front_end/front_end.hpp"

#include <cstdarg>
#include <cstring>
#include <utility>

#include "runtime/platform/files.hpp"

namespace mote {
namespace {

FrontEnd* current = nullptr;

void write_log(retro_log_level level, const char* format, ...) {
    std::array<char, 4096> text{};
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(text.data(), text.size(), format, arguments);
    va_end(arguments);
    (level >= RETRO_LOG_WARN ? current->problems : current->log) += text.data();
}

void show(const void* pixels, unsigned /*width*/, unsigned height, size_t pitch) {
    if (pixels == nullptr) return;
    current->picture = {static_cast<const std::byte*>(pixels), height * pitch};
    ++current->pictures;
}

size_t play(const int16_t* stereo, size_t count) {
    current->stereo = {stereo, 2 * count};
    current->samples += static_cast<int64_t>(count);
    return count;
}

}  // namespace

FrontEnd::FrontEnd(const std::string& core_path, std::map<std::string, std::string> first_options)
    : library_(core_path), options_(std::move(first_options)) {
    run_ = function<void()>("retro_run");
    function<decltype(retro_set_environment)>("retro_set_environment")(
        [](unsigned command, void* data) { return current->answer(command, data); });
    function<decltype(retro_set_video_refresh)>("retro_set_video_refresh")(show);
    function<decltype(retro_set_audio_sample_batch)>("retro_set_audio_sample_batch")(play);
    function<decltype(retro_set_audio_sample)>("retro_set_audio_sample")(
        [](int16_t, int16_t) { ++current->samples; });
    function<decltype(retro_set_input_poll)>("retro_set_input_poll")([] {});
    function<decltype(retro_set_input_state)>("retro_set_input_state")(
        [](unsigned port, unsigned device, unsigned, unsigned id) {
            return current->input(port, device, id);
        });
    function<void()>("retro_init")();
}

FrontEnd::~FrontEnd() {
    unload();
    function<void()>("retro_deinit")();
}

void* FrontEnd::symbol(const char* name) {
    current = this;
    return library_.symbol(name);
}

bool FrontEnd::load(const std::string& cart_path) {
    unload();
    retro_system_info system{};
    function<decltype(retro_get_system_info)>("retro_get_system_info")(&system);
    content_ = system.need_fullpath ? "" : read_file(cart_path);
    const retro_game_info info{cart_path.c_str(), content_.data(), content_.size()};
    return is_loaded_ = function<decltype(retro_load_game)>("retro_load_game")(&info);
}

void FrontEnd::unload() {
    if (std::exchange(is_loaded_, false)) function<void()>("retro_unload_game")();
}

void FrontEnd::run() {
    current = this;
    run_();
}

uint32_t FrontEnd::colour(size_t index) const {
    const size_t size = format_ == RETRO_PIXEL_FORMAT_XRGB8888 ? 4 : 2;
    uint32_t pixel = 0;
    if ((index + 1) * size <= picture.size()) std::memcpy(&pixel, &picture[index * size], size);
    return size == 4 ? pixel & 0xffffff
                     : (pixel & 0xf800) << 8 | (pixel & 0x07e0) << 5 | (pixel & 0x001f) << 3;
}

void FrontEnd::set_option(const std::string& key, const std::string& value) {
    options_[key] = value;
    have_options_changed_ = true;
}

int16_t FrontEnd::input(unsigned port, unsigned device, unsigned id) const {
    if (device == RETRO_DEVICE_JOYPAD) return port < pads.size() && id < 16 ? pads[port] >> id & 1 : 0;
    const auto known = pointing.find({device, id});
    return known != pointing.end() ? known->second : 0;
}

bool FrontEnd::answer(unsigned command, void* data) {
    switch (command) {
        case RETRO_ENVIRONMENT_GET_VARIABLE: {
            auto* variable = static_cast<retro_variable*>(data);
            const auto known = options_.find(variable->key);
            variable->value = known != options_.end() ? known->second.c_str() : nullptr;
            return variable->value != nullptr;
        }
        case RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE:
            *static_cast<bool*>(data) = std::exchange(have_options_changed_, false);
            return true;
        case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
            *static_cast<const char**>(data) = save_folder.c_str();
            return true;
        case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
            static_cast<retro_log_callback*>(data)->log = write_log;
            return true;
        case RETRO_ENVIRONMENT_SET_MESSAGE: message = static_cast<retro_message*>(data)->msg; return true;
        case RETRO_ENVIRONMENT_SET_SERIALIZATION_QUIRKS: quirks = *static_cast<uint64_t*>(data); return true;
        case RETRO_ENVIRONMENT_GET_SAVESTATE_CONTEXT: *static_cast<int*>(data) = state_context; return true;
        case RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE: *static_cast<int*>(data) = wanted_output; return true;
        case RETRO_ENVIRONMENT_SHUTDOWN: has_shut_down = true; return true;
        case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
            format_ = *static_cast<retro_pixel_format*>(data);
            return true;
        default: return false;
    }
}

}  // namespace mote
