#pragma once

#include <twofold/base/error.hpp>

#include <fmt/format.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace twofold {

/// The first of a model's `items` with this name. Throws Error, listing the names, if there is none.
template <class Item, class NameOf>
const Item& findNamed(const std::vector<Item>& items, NameOf nameOf, std::string_view kind, std::string_view name) {
    std::string names;
    for (const Item& item : items) {
        if (std::invoke(nameOf, item) == name) {
            return item;
        }
        names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", std::invoke(nameOf, item));
    }
    throw Error(fmt::format("the model has no {} \"{}\"; it has {}", kind, name, names.empty() ? "none" : names));
}

} // namespace twofold
