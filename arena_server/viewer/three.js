// The entry of the only bundle: `npm run build` turns it into web/vendor/three.js, imported as "#three".
export * from "three";
