// The page in real browsers, served by the program and as a static site. One process runs all
// the parts, so that they share a browser.

import "./links.js";
import "./typing.js";
import "./entering.js";
import "./playing.js";
import "./labels.js";
import "./rows.js";
import "./keeping.js";
import "./puzzles.js";
import "./searching.js";
import "./takeaway.js";
import "./outages.js";
import "./looks.js";
import "./firefox.js";
