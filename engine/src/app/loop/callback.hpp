#pragma once

#include <functional>
#include <memory>
#include <utility>

namespace twofold {

/// A program's function, which may be empty, and may replace itself while it runs.
template <class Argument> class Callback {
public:
    Callback& operator=(std::function<void(Argument)> function) {
        function_ = function ? std::make_shared<std::function<void(Argument)>>(std::move(function)) : nullptr;
        return *this;
    }

    explicit operator bool() const { return function_ != nullptr; }

    void operator()(Argument argument) {
        if (const auto kept = function_) {
            (*kept)(argument);
        }
    }

private:
    std::shared_ptr<std::function<void(Argument)>> function_;
};

} // namespace twofold
