import { For, Show, createSignal } from "solid-js";
import type { JSX } from "solid-js";
import type { Mesh } from "three";
import { Group } from "../../controls/index.js";
import { DRESS } from "./Dress.js";
import { hang, isModel, isPainting, readMeshes, readPainting, savePainting } from "./files.js";
import type { Work } from "./garment.js";
import { onWindow } from "./onWindow.js";

/** Save, open and drop. A file that cannot be used changes nothing. */
export function FileControls(props: { work: Work; onOpen: (work: Work) => void }): JSX.Element {
  const [status, setStatus] = createSignal({ text: "Drop a glTF model or a painting on the page.", failed: false });
  const [meshes, setMeshes] = createSignal<readonly Mesh[]>([]);
  let picker!: HTMLInputElement;

  const attempt = async (name: string, read: () => Work | Promise<Work>): Promise<boolean> => {
    try {
      props.onOpen(await read());
      setStatus({ text: `Opened ${name}.`, failed: false });
    } catch (error) {
      const cause = (error instanceof Error ? error.message : String(error)).replace(/^authoring: /, "");
      setStatus({ text: `Could not open ${name}: ${cause}. Your painting is unchanged.`, failed: true });
    }
    return !status().failed;
  };
  const open = async (files: readonly File[]): Promise<void> => {
    const model = files.find(isModel);
    const painting = files.find(isPainting) ?? (model ? undefined : files[0]);
    const readFirst = async (file: File): Promise<Work> => hang(setMeshes(await readMeshes(file, files))[0]);
    if (model && !(await attempt(model.name, () => readFirst(model)))) return;
    if (painting) await attempt(painting.name, () => readPainting(painting, props.work.garment));
  };
  const choose = (mesh: Mesh): void => void attempt(mesh.name, () => hang(mesh));

  onWindow("dragover", (event) => event.preventDefault());
  onWindow("drop", (event) => {
    event.preventDefault();
    void open([...(event.dataTransfer?.files ?? [])]);
  });

  return (
    <Group title="File">
      <div class="buttons">
        <button onClick={() => setStatus({ text: `Saved ${savePainting(props.work)}.`, failed: false })}>Save</button>
        <button onClick={() => picker.click()}>Open…</button>
        <button onClick={() => props.onOpen(DRESS)}>New dress</button>
      </div>
      <input
        ref={picker}
        type="file"
        accept=".json,.glb,.gltf,.bin"
        multiple
        hidden
        onChange={() => {
          void open([...picker.files!]);
          // So that the same file can be picked again.
          picker.value = "";
        }}
      />
      <Show when={meshes().length > 1}>
        <label class="field">
          Mesh
          <select onChange={(event) => choose(meshes()[event.currentTarget.selectedIndex])}>
            <For each={meshes()}>
              {(mesh) => <option selected={mesh.geometry === props.work.garment.geometry}>{mesh.name}</option>}
            </For>
          </select>
        </label>
      </Show>
      <output class="hint status" classList={{ failed: status().failed }} aria-label="File status">
        {status().text}
      </output>
    </Group>
  );
}
