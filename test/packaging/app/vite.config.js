import solid from "vite-plugin-solid";

export default ({ command }) => ({ plugins: [solid({ ssr: command === "serve" })] });
