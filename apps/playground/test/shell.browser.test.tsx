import { expect, test, vi } from "vitest";
import { page, userEvent } from "vitest/browser";
import source from "../src/scenes/robot-arm/RobotArm.tsx?raw";
import { open } from "./support/gallery.js";

test("the toolbar pauses, steps, resets and shows the debug view, and the source is the file itself", async () => {
  const gallery = await open("robot-arm");
  const { container, press, slide } = gallery;
  const steps = () => container.querySelector(".timing polyline").points.length;
  const lines = () => gallery.scene.scene.getObjectsByProperty("isLineSegments", true).length;

  slide("Base", 90);
  press("Pause");
  gallery.scene.advance(0.05);
  expect(steps()).toBe(0);
  container.querySelectorAll(".toolbar button")[1].focus();
  await userEvent.keyboard("{Enter}{Enter}");
  expect(steps()).toBe(2);
  expect(gallery.where("hand").z).toBeLessThan(-0.001);

  expect(lines()).toBe(0);
  press("Debug");
  gallery.expectPicture();
  expect(lines()).toBe(1);

  press("Reset");
  await vi.waitFor(() => expect(gallery.where("hand").z).toBe(0));

  const copy = vi.spyOn(navigator.clipboard, "writeText").mockResolvedValue();
  press("Source");
  await vi.waitFor(() => expect(container.querySelector(".source code")?.textContent).toBe(source), {
    timeout: 60_000,
  });
  press("Copy");
  expect(copy).toHaveBeenCalledWith(source);
  expect([...container.querySelectorAll(".files button")].map((file) => file.textContent)).toEqual([
    "RobotArm.tsx",
    "Arm.tsx",
    "shapes.tsx",
  ]);

  await page.viewport(360, 640);
  expect(document.documentElement.scrollWidth).toBeLessThanOrEqual(360);
});
