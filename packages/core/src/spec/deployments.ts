// The same migration is routine on a developer's own database and a remote change on a deployed one.
import type { Context } from '../context.ts';
import { quote } from '../copy/quote.ts';
import type { Word } from '../word.ts';

/** `production`, `--prod`, `-Pprod`, `ENV=staging`, `config.settings.prod` or `alembic.prod.ini`. */
const DEPLOYED = /(?:^(?:-[a-z])?|[-_=.:/,])(?:prod|production|prd|staging)(?:$|,|\.\w+$)/i;
const CHOOSES_ENVIRONMENT = /(?:^|_)(?:ENV|ENVIRONMENT|STAGE|PROFILES?|SETTINGS|CONFIG|CONFIGURATION|TARGET)(?:_|$)/i;

/** Gates a command that works on the project's data when its words or variables name a deployed environment. */
export function refuseDeployedData({ trace, state }: Context, words: readonly Word[]): void {
  const settings = [...state.variables]
    .filter(([name, { isExported }]) => (isExported || name === name.toUpperCase()) && CHOOSES_ENVIRONMENT.test(name))
    .map(([name, { items }]) => `${name}=${items?.[0] ?? ''}`);
  const choice = [...words, ...settings].find((word) => !/\s/.test(word) && DEPLOYED.test(word));
  if (choice !== undefined) trace.needs('change-remote', `works on a deployed environment, chosen by ${quote(choice)}`);
}
