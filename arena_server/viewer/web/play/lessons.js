// The drills for a first-time player are served beside the battle, at lessons/1/ and so on.
import { LESSON_STEPS } from "./steps.js";

export const LESSONS = LESSON_STEPS.length;
/** The number of the lesson that this page shows, or 0 on the battle's own page. */
export const lesson = Number(location.pathname.match(/\/lessons\/(\d)\/$/)?.[1] ?? 0);

/** @param {number} number */
export const lessonAddress = (number) => `${lesson ? ".." : "lessons"}/${number}/${location.search}`;
export const battleAddress = () => `../../${location.search}`;
