export function createDetails() {}
