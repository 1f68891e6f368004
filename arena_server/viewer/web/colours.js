/** By side. Red leans to orange, so that the two stay apart with every kind of colour blindness. */
export const TEAM = ["#3d9bff", "#ff6a3d"];
