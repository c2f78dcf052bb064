export const THEME_KEY = 'harnessmeter.theme';

/** Runs before the first paint, so a chosen theme never flashes the system's. */
export const THEME_SCRIPT = `try{var t=localStorage.getItem('${THEME_KEY}');if(t)document.documentElement.dataset.theme=t}catch(e){}`;
