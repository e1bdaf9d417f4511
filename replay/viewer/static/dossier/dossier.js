export function createDossier() {}
