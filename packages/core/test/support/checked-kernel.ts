// Tests in Node run on the checked kernel, which audits the world after each step.
import { binary } from "../../src/kernel/generated/checked.js";
import { useBinary } from "../../src/kernel/module.js";

useBinary(binary);
