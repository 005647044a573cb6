// For a program with a GLFW loop of its own. Emscripten's GLFW never waits, so that loop would freeze the page.

addToLibrary({
  glfwPollEvents__deps: ['$GLFW', 'glfwSetWindowSize'],
  glfwPollEvents__async: true,
  glfwPollEvents: () => {
    if (!TwofoldLoop.canSuspend) abort('This program needs a newer browser, with JavaScript Promise Integration.');
    return TwofoldLoop.suspend((resume) => requestAnimationFrame(() => {
      const { id, width, height } = GLFW.active ?? {};
      if (id && (width != innerWidth || height != innerHeight)) _glfwSetWindowSize(id, innerWidth, innerHeight);
      resume();
    }));
  },
});
