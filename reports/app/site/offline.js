// The page's side of the service worker: the offline copy, and the offer of a new version.

import { button, one } from "../dom.js";
import { notify } from "../notices.js";

/** It settles once the site is stored, or is known not to be storable. */
export async function keepOffline() {
  try {
    const { serviceWorker } = navigator;
    const registered = serviceWorker.register("service-worker.js").then((registration) => {
      watchForUpdates(registration);
      return registration;
    });
    if (serviceWorker.controller) {
      registered.catch(() => {}); // offline, perhaps
      serviceWorker.addEventListener("controllerchange", () => location.reload());
    } else if (!(await activated(await registered))) {
      return;
    }
    one(document, "#offline", HTMLElement).hidden = false;
  } catch {
    // A private window or a plain http address has no service worker. The site works online.
  }
}

/**
 * @param {ServiceWorkerRegistration} registration
 * @returns {Promise<boolean>}
 */
function activated({ active, waiting, installing }) {
  const worker = active ?? waiting ?? installing;
  return new Promise((resolve) => {
    const look = () => {
      if (worker?.state === "activated") resolve(true);
      else if (!worker || worker.state === "redundant") resolve(false);
    };
    worker?.addEventListener("statechange", look);
    look();
  });
}

/** @param {ServiceWorkerRegistration} registration */
function watchForUpdates(registration) {
  const offer = () => {
    if (!registration.waiting || !registration.active) return;
    // The old version's files go when the new one takes over, so every open page must reload.
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    const update = button("Update", () => registration.waiting?.postMessage("take over"));
    notify("update", "A new version of the tutor is ready.", update);
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
}
