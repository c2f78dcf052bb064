import manifest from '../../package.json';

export const VERSION: string = manifest.version;
export const PRICE_LIBRARY_VERSION: string = manifest.dependencies['@pydantic/genai-prices'];
