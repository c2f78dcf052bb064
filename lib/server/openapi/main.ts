import { writeFileSync } from 'node:fs';
import { packageFile } from '@/lib/core/package-files';
import { openApiDocument } from './document';

writeFileSync(packageFile('dist', 'openapi.json'), JSON.stringify(openApiDocument()));
