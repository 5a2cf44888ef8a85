// Every page of a student's work starts here.

import { sendLeftovers } from "./leftovers.js";
import "./timer.js";

const answering = document.getElementById("answer");
if (answering?.dataset.saveUrl) import("./autosave.js");
if (document.getElementById("hand-in")) import("./hand-in.js");

// A page that lists what is saved is out of date once more has been saved.
const { saved, left } = await sendLeftovers();
if (saved && !left && !answering) location.reload();
