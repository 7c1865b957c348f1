/* exported isExternal */

// Whether a screen's name says that it does not tilt with the sensors. X11's drivers spell them in
// several ways, such as HDMI1 and DisplayPort-0.
function isExternal(name) {
    return /^(DP|DisplayPort|HDMI|DVI|VGA)[-\d]/.test(name);
}
