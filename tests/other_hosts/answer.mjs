// Answers the routes and requests on standard input, with a refusal in the form that C gives it.

import { json } from "node:stream/consumers";

import { load } from "../../target/web/tonga-balls.js";

const tb = await load();

async function answer([route, request]) {
  try {
    return await tb[route](route === "import" ? Uint8Array.from(request) : request);
  } catch (error) {
    return { error: error.message, ...error };
  }
}

console.log(JSON.stringify(await Promise.all((await json(process.stdin)).map(answer))));
