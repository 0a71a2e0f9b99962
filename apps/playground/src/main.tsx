import { render } from "solid-js/web";
import { Gallery } from "./shell/Gallery.js";

render(() => <Gallery />, document.getElementById("root")!);
