import { calm, find } from "../ui/dom.ts";

const DROPS = 28;

/** A burst of ink drops from the middle of the board. They never get in the pen's way. */
export function celebrate(): void {
  if (calm.matches) return;
  const layer = find("#confetti");
  for (let count = 0; count < DROPS; count++) {
    const drop = layer.appendChild(document.createElement("i"));
    const angle = (count / DROPS) * 2 * Math.PI;
    const reach = layer.clientWidth * (0.25 + 0.35 * Math.random());
    const translate = `${reach * Math.cos(angle)}px ${reach * Math.sin(angle)}px`;
    const flight = drop.animate(
      { translate: ["0 0", translate], scale: [0.6, 1.4, 0], rotate: ["0deg", "200deg"] },
      { duration: 700 + 400 * Math.random(), easing: "cubic-bezier(0.1, 0.7, 0.4, 1)" },
    );
    flight.onfinish = () => drop.remove();
  }
}
