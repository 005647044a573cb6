// A browser runs WebGL in another process. It answers queries of bindings itself, but for most other state it waits
// until that process has caught up. `StateScope` and ImGui ask in every frame, so the context is made to remember.
// It takes each setter on trust, even one that WebGL refuses.

addToLibrary({
  $twofoldRememberState: (gl) => {
    const after = (setter, note) => {
      const set = gl[setter].bind(gl);
      gl[setter] = (...values) => {
        set(...values);
        note(...values);
      };
    };
    // What has never been set is still the browser's to tell.
    const answerFrom = (query, find) => {
      const ask = gl[query].bind(gl);
      gl[query] = (...names) => find(...names) ?? ask(...names);
    };

    const parameters = {};
    answerFrom('getParameter', (name) => parameters[name]);
    const scalars = {
      blendFuncSeparate: [gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA],
      blendEquationSeparate: [gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA],
      cullFace: [gl.CULL_FACE_MODE],
      depthFunc: [gl.DEPTH_FUNC],
      depthMask: [gl.DEPTH_WRITEMASK],
      frontFace: [gl.FRONT_FACE],
      lineWidth: [gl.LINE_WIDTH],
    };
    for (const [setter, names] of Object.entries(scalars)) {
      after(setter, (...values) => names.forEach((name, i) => { parameters[name] = values[i]; }));
    }
    const arrays = { colorMask: gl.COLOR_WRITEMASK, depthRange: gl.DEPTH_RANGE, scissor: gl.SCISSOR_BOX };
    for (const [setter, name] of Object.entries(arrays)) {
      after(setter, (...values) => { parameters[name] = values; });
    }
    after('pixelStorei', (name, value) => { parameters[name] = value; });
    gl.blendFunc = (source, target) => gl.blendFuncSeparate(source, target, source, target);
    gl.blendEquation = (equation) => gl.blendEquationSeparate(equation, equation);

    const switches = {};
    answerFrom('isEnabled', (name) => switches[name]);
    after('enable', (name) => { switches[name] = true; });
    after('disable', (name) => { switches[name] = false; });

    const blocks = { [gl.UNIFORM_BUFFER_START]: [], [gl.UNIFORM_BUFFER_SIZE]: [] };
    answerFrom('getIndexedParameter', (name, index) => blocks[name]?.[index]);
    const noteRange = (target, index, buffer, start = 0, size = 0) => {
      if (target != gl.UNIFORM_BUFFER) return;
      blocks[gl.UNIFORM_BUFFER_START][index] = start;
      blocks[gl.UNIFORM_BUFFER_SIZE][index] = size;
    };
    after('bindBufferBase', noteRange);
    after('bindBufferRange', noteRange);

    // Emscripten answers for deleted objects itself, so a yes holds for good.
    const alive = new WeakSet();
    for (const kind of ['Buffer', 'Framebuffer', 'Program', 'Renderbuffer', 'Sampler', 'Texture', 'VertexArray']) {
      const ask = gl[`is${kind}`].bind(gl);
      gl[`is${kind}`] = (object) => alive.has(object) || (ask(object) && !!alive.add(object));
    }
  },
});
