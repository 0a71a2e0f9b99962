import fc from "fast-check";
import { fuzz } from "../support/fuzz.js";
import { everydayPrograms, wildPrograms } from "./programs.js";
import { playTwins } from "./twins.js";

fuzz("random programs keep to the model, and to a twin", fc.oneof(everydayPrograms, wildPrograms), playTwins, 6000);
