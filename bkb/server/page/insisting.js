// Sending a change that the bank may doubt, and letting the user insist on it.

import * as api from "./api.js";
import { ask } from "./notices.js";

const QUESTIONS = {
  force: ["Is this right as it is?", "Yes, take it", "No, I will correct it"],
  replace: ["Replace the term that is in force?", "Replace it", "Keep it"],
};

export async function postOrAsk(route, body, send = api.post) {
  try {
    return await send(route, body);
  } catch (error) {
    if (!QUESTIONS[error.insist]) throw error;
    const [title, yes, no] = QUESTIONS[error.insist];
    if (!(await ask(title, error.message, yes, no))) throw error;
    return postOrAsk(route, { ...body, [error.insist]: true }, send);
  }
}
