import { render } from "solid-js/web";
import { Tour } from "./Tour.js";
import "./style.css";

render(() => <Tour />, document.getElementById("root")!);
