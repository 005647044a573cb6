#pragma once

struct GLFWwindow;

namespace twofold {

/// GLFW keeps one callback of each kind, so a program's own would silence the engine's. While a relay lives, an event
/// goes to the engine's `Listener` and then to the program's callback. Afterwards the program finds its callback as it
/// left it; where it has none, the listener stays. Like GLFW's events, this is for the main thread only.
template <class Listener, class... Arguments> class CallbackRelay {
public:
    using Callback = void (*)(GLFWwindow*, Arguments...);
    using Setter = Callback (*)(GLFWwindow*, Callback);

    CallbackRelay(GLFWwindow* window, Setter set, Listener /*listener*/)
        : window_(window), set_(set), replaced_(set(window, receive)) {
        active = this;
    }
    ~CallbackRelay() {
        active = nullptr;
        const Callback latest = set_(window_, replaced_ != nullptr ? replaced_ : receive);
        if (latest != receive) {
            set_(window_, latest); // One of the program's callbacks has set another.
        }
    }
    CallbackRelay(const CallbackRelay&) = delete;
    CallbackRelay& operator=(const CallbackRelay&) = delete;

private:
    static void receive(GLFWwindow* window, Arguments... arguments) {
        const bool relayed = active != nullptr && active->window_ == window;
        if (relayed && active->forwarding_) {
            return; // The program's callback calls the one that it replaced.
        }
        Listener{}(window, arguments...);
        if (relayed && active->replaced_ != nullptr) {
            active->forwarding_ = true;
            active->replaced_(window, arguments...);
            active->forwarding_ = false;
        }
    }

    static inline CallbackRelay* active = nullptr;

    GLFWwindow* window_;
    Setter set_;
    Callback replaced_;
    bool forwarding_ = false;
};

template <class Listener, class Result, class... Arguments>
CallbackRelay(GLFWwindow*, Result (*)(GLFWwindow*, void (*)(GLFWwindow*, Arguments...)), Listener)
    -> CallbackRelay<Listener, Arguments...>;

} // namespace twofold
