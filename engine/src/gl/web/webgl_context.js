// The browser's side of webgl_context.cpp.

addToLibrary({
  twofoldCreateContext__deps: ['$GL', '$twofoldRememberState'],
  twofoldCreateContext: (onPage) => {
    // The renderer multisamples in a target of its own, and an opaque canvas is quicker to show.
    const handle = GL.createContext(onPage ? Module['canvas'] : document.createElement('canvas'), {
      majorVersion: 2, alpha: false, antialias: false, depth: true, stencil: true, powerPreference: 'high-performance',
    });
    if (handle) twofoldRememberState(GL.getContext(handle).GLctx);
    return handle;
  },

  twofoldDestroyContext__deps: ['$GL'],
  twofoldDestroyContext: (handle) => {
    const context = GL.getContext(handle).GLctx;
    GL.deleteContext(handle);
    // A browser allows few contexts at once. The page's keeps its last picture.
    if (!context.canvas.isConnected) context.getExtension('WEBGL_lose_context')?.loseContext();
  },

  twofoldMakeContextCurrent__deps: ['$GL'],
  twofoldMakeContextCurrent: (handle) => GL.makeContextCurrent(handle),

  twofoldHasMultiDraw__deps: ['$GL'],
  twofoldHasMultiDraw: () => !!GLctx.multiDrawWebgl,
});
