import { testGoldenHashes } from "./suite.js";

testGoldenHashes();
