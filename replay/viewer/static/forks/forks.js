export function createForks() {}
