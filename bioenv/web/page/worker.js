// A second Python, which does the slow work so that the page keeps drawing.
import { LateModules } from "./late.js";
import { startPython } from "./python.js";

/** @type {LateModules} */
let late;
/** @type {Promise<any>} */
let jobs;

/** @param {Download} download */
async function start(download) {
  const python = await startPython(download, late.now);
  const jobs = python.pyimport("bioenv.web.browser.jobs");
  jobs.warm_up();
  return jobs;
}

self.onmessage = async ({ data }) => {
  try {
    if (data.download) {
      late = new LateModules(data.late);
      await (jobs = start(data.download));
    } else if (data.late) {
      late.url = data.late;
    } else {
      const reply = (await jobs).answer(data.request);
      self.postMessage({ ticket: data.ticket, reply: reply.toJs() });
      reply.destroy();
    }
  } catch (error) {
    self.postMessage({ failure: String(error) });
  }
};
