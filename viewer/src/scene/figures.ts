// Bodies, each a capsule with a visor on the side that it faces.
import * as THREE from "three";
import type { Figure } from "../drawing";

const CROUCHED_SHARE = 0.65;
const PLAYER = "#f2f4f8";
const BY_NAME: Record<string, string | undefined> = {
  red: "#ff5c57",
  blue: "#5b9bff",
  green: "#52d878",
  yellow: "#ffd84a",
};
const BY_NUMBER = ["#7fd1ff", "#ff8a4c", "#b983ff", "#52d878", "#ffd84a", "#ff7ab8"];

/** A faction that is named after a colour gets it. */
export function colourOfFigure(figure: Figure, faction: string): string {
  return figure.isPlayer ? PLAYER : (BY_NAME[faction] ?? BY_NUMBER[figure.faction % BY_NUMBER.length] ?? PLAYER);
}

export function heightOf(figure: Figure): number {
  return figure.height * (figure.crouching ? CROUCHED_SHARE : 1);
}

// Both are of radius 1 and height 1, and stand on the origin.
const trunk = new THREE.CapsuleGeometry(1, 2, 3, 12).translate(0, 2, 0).scale(1, 1 / 4, 1);
const visor = new THREE.BoxGeometry(1.1, 0.09, 0.9).translate(0, 0.8, 0.75);
const solid = new THREE.MeshLambertMaterial();
const dark = new THREE.MeshLambertMaterial({ color: 0x1a1f29 });
// Where a wall hides a body, it shows faintly. This is drawn after the level and before the bodies.
const ghost = new THREE.MeshBasicMaterial({
  blending: THREE.AdditiveBlending,
  color: 0x555555,
  depthFunc: THREE.GreaterDepth,
  depthWrite: false,
});

export class FigureView {
  readonly root = new THREE.Group();
  private meshes: THREE.InstancedMesh[] = [];

  update(figures: Figure[], colourOf: (figure: Figure) => string): void {
    if (figures.length > (this.meshes[0]?.instanceMatrix.count ?? 0)) this.makeRoom(2 * figures.length);
    for (const [index, figure] of figures.entries()) {
      const turn = new THREE.Quaternion().setFromEuler(
        new THREE.Euler(0, Math.atan2(figure.facing.x, figure.facing.z), 0),
      );
      const matrix = new THREE.Matrix4().compose(
        figure.position,
        turn,
        new THREE.Vector3(figure.radius, heightOf(figure), figure.radius),
      );
      const colour = new THREE.Color(colourOf(figure)).multiplyScalar(figure.hasBody ? 1 : 0.25);
      for (const mesh of this.meshes) {
        mesh.setMatrixAt(index, matrix);
        mesh.setColorAt(index, colour);
      }
    }
    for (const mesh of this.meshes) {
      mesh.count = figures.length;
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }

  private makeRoom(count: number): void {
    for (const mesh of this.meshes) mesh.removeFromParent().dispose();
    this.meshes = [
      new THREE.InstancedMesh(trunk, ghost, count),
      new THREE.InstancedMesh(trunk, solid, count),
      new THREE.InstancedMesh(visor, dark, count),
    ];
    for (const [order, mesh] of this.meshes.entries())
      this.root.add(Object.assign(mesh, { frustumCulled: false, renderOrder: 1 + order }));
  }
}
