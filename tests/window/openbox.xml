<?xml version="1.0" encoding="UTF-8"?>
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <!-- With a binding, a click waits for the window manager, and on a busy machine the keys after it arrive first. -->
  <mouse/>
</openbox_config>
