// The buttons above the map: zoom in, zoom out, whole map, and whether the view follows the action.

import { byId, element } from "../core/dom.js";

const ZOOM_STEP = 1.5;

/** `follow()` and `moved()` come after a press. Gives a function that says whether the view is to follow. */
export function listenToButtons(camera, { following, follow, moved }) {
  const onPress = (id, move) => byId(id).addEventListener("click", () => moved(move()));
  const title = "Keep the action in view";
  byId("zoom").append(element("button", { id: "follow", title, ariaLabel: title, ariaPressed: following }, "◎"));
  onPress("zoom-in", () => camera.zoom(ZOOM_STEP));
  onPress("zoom-out", () => camera.zoom(1 / ZOOM_STEP));
  onPress("zoom-all", () => camera.fit());
  onPress("follow", () => {
    byId("follow").ariaPressed = following = !following;
    follow();
  });
  return () => following;
}
