export function createLuck() {}
