export function createPlay() {}
