import { heapBytes } from "../support/page-heap.js";
import { testLeaks } from "./leaks.js";

testLeaks(heapBytes);
