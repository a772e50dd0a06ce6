// The camera, the lights and the canvas.
import * as THREE from "three";
import { OrbitControls } from "three/examples/jsm/controls/OrbitControls.js";
import { element } from "../dom";

const FIELD_OF_VIEW = 45;
const USUAL_BEARING = new THREE.Vector3(0.25, 0.95, 0.75).normalize();

export class Stage {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW);
  readonly canvas = element("canvas", { id: "scene" });
  readonly controls = new OrbitControls(this.camera, this.canvas);
  /** Nothing outside it is drawn or picked. */
  readonly clip = new THREE.Box3(new THREE.Vector3().setScalar(-Infinity), new THREE.Vector3().setScalar(Infinity));
  private readonly renderer = new THREE.WebGLRenderer({ canvas: this.canvas, antialias: true });

  constructor(onChange: () => void) {
    const sun = new THREE.DirectionalLight(0xfff4e0, 1.9);
    sun.position.set(-0.5, 0.8, 0.3);
    this.scene.add(sun, new THREE.HemisphereLight(0xdfe8ff, 0x30343c, 1.2));
    this.scene.background = new THREE.Color(0x0e1116);
    this.controls.screenSpacePanning = false;
    this.controls.zoomToCursor = true;
    this.controls.addEventListener("change", onChange);
    new ResizeObserver(onChange).observe(this.canvas);
  }

  frame(box: THREE.Box3): void {
    const { center, radius } = box.getBoundingSphere(new THREE.Sphere());
    const narrowness = Math.max(this.canvas.clientHeight / this.canvas.clientWidth || 1, 0.9);
    this.lookAt(center, Math.max(2.4 * radius * narrowness, 18), USUAL_BEARING);
  }

  /** Turns to the point only if it is out of the picture. */
  reveal(point: THREE.Vector3): void {
    const { x, y, z } = point.clone().project(this.camera);
    if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1) this.lookAt(point);
  }

  /** Keeps the present distance and bearing unless they are given. */
  lookAt(target: THREE.Vector3, distance = this.controls.getDistance(), bearing = this.bearing()): void {
    this.controls.target.copy(target);
    this.camera.position.copy(target).addScaledVector(bearing, distance);
    this.controls.update();
  }

  /** From the target toward the camera. */
  bearing(): THREE.Vector3 {
    return this.camera.position.clone().sub(this.controls.target).normalize();
  }

  /** In pixels from the top left. Null behind the camera, or outside the clip. */
  project(point: THREE.Vector3): THREE.Vector2 | null {
    const { x, y, z } = point.clone().project(this.camera);
    if (z > 1 || z < -1 || !this.clip.containsPoint(point)) return null;
    return new THREE.Vector2(((x + 1) * this.canvas.clientWidth) / 2, ((1 - y) * this.canvas.clientHeight) / 2);
  }

  rayThrough(pixel: THREE.Vector2): THREE.Ray {
    const { clientWidth, clientHeight } = this.canvas;
    const caster = new THREE.Raycaster();
    caster.setFromCamera(
      new THREE.Vector2((2 * pixel.x) / clientWidth - 1, 1 - (2 * pixel.y) / clientHeight),
      this.camera,
    );
    return caster.ray;
  }

  render(): void {
    const { clientWidth, clientHeight } = this.canvas;
    const size = this.renderer.getSize(new THREE.Vector2());
    if (size.x !== clientWidth || size.y !== clientHeight)
      this.renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, 2));
    const distance = this.controls.getDistance();
    Object.assign(this.camera, { aspect: clientWidth / clientHeight, near: distance / 30, far: 100 * distance + 2000 });
    this.camera.updateProjectionMatrix();
    this.renderer.clippingPlanes = this.clippingPlanes();
    this.renderer.render(this.scene, this.camera);
  }

  private clippingPlanes(): THREE.Plane[] {
    const planes = [0, 1, 2].flatMap((axis) => [
      new THREE.Plane(new THREE.Vector3().setComponent(axis, 1), -this.clip.min.getComponent(axis)),
      new THREE.Plane(new THREE.Vector3().setComponent(axis, -1), this.clip.max.getComponent(axis)),
    ]);
    return planes.filter((plane) => Number.isFinite(plane.constant));
  }
}
