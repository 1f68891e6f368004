// A frame is worked out once, by show/, as lists of shapes and textures. solid/ draws those with three.js and
// flat/ on a plain canvas; the camera, the land, the overlay and the minimap are the same for both.
import { Camera, USUAL_YAW } from "./camera.js";
import { fill, newPen, wipe } from "./canvas.js";
import { attachControls } from "./controls.js";
import { Director } from "./director.js";
import { FlatView } from "./flat/view.js";
import { Fog } from "./land/fog.js";
import { Land } from "./land/land.js";
import { paintGround } from "./land/painting.js";
import { plantScenery } from "./land/scenery.js";
import { Minimap } from "./minimap.js";
import { drawBars, drawObjectives } from "./overlay/bars.js";
import { Labels } from "./overlay/label.js";
import { drawMarkers } from "./overlay/markers.js";
import { pick } from "./picking.js";
import { showBlasts } from "./show/blasts.js";
import { Frame } from "./show/frame.js";
import { showObjectives } from "./show/objectives.js";
import { placeThings } from "./show/places.js";
import { showScenery } from "./show/scenery.js";
import { showShots } from "./show/shots.js";
import { showThings } from "./show/things.js";

/** @import { Point, Scene, SceneOptions } from "../types.js" */
/** @import { Pose } from "./camera.js" */
/** @import { Placed } from "./show/places.js" */

/** @typedef {{land: Land, ground: HTMLCanvasElement, fog: Fog}} World */
/** @typedef {{canvas: HTMLCanvasElement, draw(frame: Frame): void, drawCalls(): number, dispose(): void}} View */

const STEERED_LAG = 0.12;

/** @type {(world: World, flat: boolean) => Promise<{view: View, flatBecause: Scene["flatBecause"]}>} */
async function openView(world, flat) {
  if (flat) return { view: new FlatView(world), flatBecause: "asked" };
  const solid = await import("./solid/view.js").catch(() => null);
  if (!solid) return { view: new FlatView(world), flatBecause: "no-bundle" };
  // Asked for here, because three.js logs an error when it is refused one.
  const context = document.createElement("canvas").getContext("webgl2", { antialias: true, alpha: false });
  if (!context) return { view: new FlatView(world), flatBecause: "no-webgl" };
  return { view: new solid.SolidView(world, context), flatBecause: null };
}

/** @type {(options: SceneOptions) => Promise<Scene>} */
export async function createScene(options) {
  const { stage, battlefield, tools } = options;
  const land = new Land(battlefield);
  const world = { land, ground: paintGround(land), fog: new Fog(land) };
  const props = plantScenery(land);
  const { view, flatBecause } = await openView(world, options.flat);
  const camera = new Camera(land, flatBecause === null);
  const overlay = newPen(1);
  const director = new Director(battlefield, camera);
  let following = true;
  /** @type {Placed[]} */
  let placed = [];

  /** @param {Partial<Pose>} change */
  function steer(change) {
    following = false;
    camera.head(change);
    options.onStale();
  }

  function steered() {
    following = false;
    options.onSteer();
    options.onStale();
  }

  const minimap = new Minimap(options.minimap, world, (point, event) => {
    if (event.type === "pointerdown" && tools?.pressedMinimap(point, event)) return false;
    camera.head(point);
    steered();
    return true;
  });
  minimap.forPlayer = Boolean(tools);
  fill(view.canvas, stage);
  fill(overlay.canvas, stage);
  overlay.canvas.style.cursor = "grab";
  /** @param {Point} pixel */
  const picked = (pixel) => options.onPick(pick(camera, placed, pixel));
  attachControls(overlay.canvas, camera, { steered, clicked: tools?.clicked ?? picked }, Boolean(tools));
  tools?.attach(overlay.canvas, camera);
  view.canvas.addEventListener("webglcontextrestored", options.onStale);

  let measured = "";
  /** @returns {boolean} whether a size has changed */
  function measure() {
    const before = measured;
    camera.resize(stage.clientWidth, stage.clientHeight);
    minimap.size = { width: options.minimap.clientWidth, height: options.minimap.clientHeight };
    measured = [camera.width, camera.height, minimap.size.width, minimap.size.height].join();
    return measured !== before;
  }
  measure();
  // An observer also reports the size it starts with, which would have the first frame drawn twice.
  const sizes = new ResizeObserver(() => measure() && options.onStale());
  sizes.observe(stage);
  sizes.observe(options.minimap);

  return {
    flatBecause,
    measure,
    draw(moment, elapsed) {
      const moving = following ? director.follow(moment, elapsed) : camera.glide(elapsed, STEERED_LAG);
      const frame = new Frame(camera, land, moment.seconds);
      placed = placeThings(frame, moment);
      showScenery(frame, props, moment);
      showObjectives(frame, battlefield, moment);
      showThings(frame, placed, moment);
      showBlasts(frame, moment);
      showShots(frame, placed, moment);
      tools?.show(frame, placed);
      world.fog.cover(moment.sight);
      view.draw(frame);

      wipe(overlay, camera);
      const labels = new Labels(overlay, camera);
      drawBars(overlay, camera, placed, moment);
      tools?.overlay(labels, camera);
      drawObjectives(labels, camera, battlefield, moment);
      drawMarkers(labels, camera, moment);
      labels.paint();
      minimap.draw(battlefield, moment, camera);
      return moving;
    },
    follow(on) {
      following = on;
      if (on) camera.head({ yaw: USUAL_YAW });
      options.onStale();
    },
    lookAt: ({ x, y }) => steer({ x, y, span: Math.min(camera.goal.span, 20) }),
    overview: () => steer(camera.wholeMap()),
    pan(right, down) {
      const to = camera.groundAt({ x: camera.width * (0.5 + right), y: camera.height * (0.5 + down) });
      steer({ x: camera.goal.x + to.x - camera.pose.x, y: camera.goal.y + to.y - camera.pose.y });
    },
    zoom: (factor) => steer({ span: camera.goal.span / factor }),
    turn: (radians) => steer({ yaw: camera.goal.yaw + radians }),
    project(point) {
      const { x, y } = camera.project(point);
      return { x, y };
    },
    drawCalls: () => view.drawCalls(),
    dispose() {
      sizes.disconnect();
      view.dispose();
      for (const canvas of [view.canvas, overlay.canvas, minimap.pen.canvas]) canvas.remove();
    },
  };
}
