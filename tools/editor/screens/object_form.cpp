#include "tools/editor/screens/object_form.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/base/wrapped.hpp"
#include "tools/editor/editing/object_text.hpp"
#include "tools/editor/screens/text_field.hpp"

namespace mote::editor {
namespace {

constexpr std::pair<const char*, Fixed MapObject::*> box_rows[] = {
    {"x", &MapObject::x}, {"y", &MapObject::y}, {"w", &MapObject::w}, {"h", &MapObject::h}};
constexpr int first_property_row = 2;

// The rows are the class, the name, the properties, a blank row for one more, and the box.
class ObjectForm {
public:
    explicit ObjectForm(const MapObject& object) {
        rows_ = {{TextField("class"), TextField(object.class_name)},
                 {TextField("name"), TextField(object.name)}};
        for (const MapObject::Property& property : object.properties)
            rows_.push_back({TextField(property.key), TextField(typed_value(property)), property});
        rows_.emplace_back();
        for (const auto& [key, field] : box_rows)
            rows_.push_back({TextField(key), TextField(typed_value(
                                                 {key, MapObject::Property::Type::number, object.*field}))});
        focused().select_all();
    }

    Reply show(Ui& ui);
    MapObject object() const;

private:
    struct Row {
        TextField key;
        TextField value;
        std::optional<MapObject::Property> original{};

        bool is_blank() const { return key.text().empty() && value.text().empty(); }
    };

    int count() const { return static_cast<int>(rows_.size()); }
    int first_box_row() const { return count() - static_cast<int>(std::size(box_rows)); }
    bool is_property(int row) const { return row >= first_property_row && row < first_box_row(); }
    TextField& focused() { return is_on_key_ ? rows_[row_].key : rows_[row_].value; }
    void focus(int row, bool is_on_key);
    void type(char code, bool is_shifted);
    void keep_blank_row();
    void show_row(Ui& ui, int row, Rect area);

    std::vector<Row> rows_;
    int row_ = 0;
    bool is_on_key_ = false;
    int first_ = 0;  // The first row in view.
};

void ObjectForm::focus(int row, bool is_on_key) {
    row_ = wrapped(row, count());
    is_on_key_ = is_on_key && is_property(row_);
    focused().select_all();
}

void ObjectForm::keep_blank_row() {
    if (!rows_[first_box_row() - 1].is_blank()) rows_.emplace(rows_.begin() + first_box_row());
}

void ObjectForm::type(char code, bool is_shifted) {
    if (code == '\t' && is_shifted) {
        is_property(row_) && !is_on_key_ ? focus(row_, true) : focus(row_ - 1, false);
    } else if (code == '\t' || (code == '=' && is_on_key_)) {
        is_on_key_ ? focus(row_, false) : focus(row_ + 1, true);
    } else {
        focused().type(code);
    }
    keep_blank_row();
}

void ObjectForm::show_row(Ui& ui, int row, Rect area) {
    const Rect key = Rect::sized(area.corner(), area.width() * 3 / 10, 7);
    const Rect value{key.right + 1, key.top, area.right - 8, key.bottom};
    if (is_property(row)) {
        if (ui.clicked(key)) focus(row, true);
        rows_[row].key.draw(ui, key, row == row_ && is_on_key_, ink::green);
        if (!rows_[row].is_blank() &&
            ui.button({value.right + 1, key.top}, Icon::remove, "delete the property"))
            rows_[row] = {};
        if (rows_[row].is_blank()) ui.text("property", key.corner() + Point{1, 1}, ink::slate);
    } else {
        ui.text(rows_[row].key.text(), key.corner() + Point{1, 1}, ink::lavender);
    }
    if (ui.clicked(value)) focus(row, false);
    rows_[row].value.draw(ui, value, row == row_ && !is_on_key_);
}

Reply ObjectForm::show(Ui& ui) {
    constexpr int pitch = 8;
    const int old_row = row_;
    for (const char code : ui.typed().substr(0, ui.typed().find('\r'))) type(code, ui.is_shifted());
    focused().take_keys(ui);
    keep_blank_row();
    if (const int step = ui.arrows().y)
        focus(row_ + step, is_on_key_ || rows_[wrapped(row_ + step, count())].is_blank());

    const int shown = std::min(count(), (ui.bounds().bottom - 36) / pitch);
    const Rect area = grown(panel(ui, shown * pitch + 18), -4);
    if (row_ != old_row) first_ = std::clamp(first_, row_ - shown + 1, row_);
    first_ = std::clamp(first_ - ui.wheel(area), 0, count() - shown);
    ui.hint = "tab: next field  shift: capital";
    for (int i = 0; i < shown; ++i)
        show_row(ui, first_ + i, Rect::sized(area.corner() + Point{0, i * pitch}, area.width(), pitch));
    return ok_or_cancel(ui, {area.left, area.bottom - 7, area.right, area.bottom + 1});
}

MapObject ObjectForm::object() const {
    MapObject typed{.name = rows_[1].value.text(), .class_name = rows_[0].value.text()};
    for (int i = first_property_row; i < first_box_row(); ++i) {
        const auto& [key, value, original] = rows_[i];
        if (original && key.text() == original->key && value.text() == typed_value(*original)) {
            typed.properties.push_back(*original);
        } else if (!trim(key.text()).empty()) {
            typed.properties.push_back(read_typed(std::string(trim(key.text())), value.text()));
        } else if (!value.text().empty()) {
            throw Refusal(quote(value.text()) + " needs a key");
        }
    }
    for (int i = first_box_row(); const auto& [key, field] : box_rows) {
        const MapObject::Property number = read_typed(key, std::string(trim(rows_[i++].value.text())));
        if (number.type != MapObject::Property::Type::number)
            throw Refusal(std::string(key) + " must be a number");
        typed.*field = number.number;
    }
    check_object(typed);
    return typed;
}

}  // namespace

Dialog object_form(const MapObject& object, std::function<void(const MapObject&)> accept) {
    return [form = ObjectForm(object), accept = std::move(accept)](Ui& ui) mutable {
        const Reply reply = form.show(ui);
        if (reply == Reply::ok) accept(form.object());
        return reply != Reply::none;
    };
}

}  // namespace mote::editor
