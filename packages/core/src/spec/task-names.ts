import type { Permission } from '../policy/permissions.ts';

/** A name that starts or ends like this only prepares or examines what the rest of it names. */
const PREPARES =
  /^(?:build|test|tests|lint|check|typecheck|assemble|bundle|compile|verify|validate|generate|gen|format|fmt|clean)$/;
const EXAMINES =
  /(?:^|-)(?:check|test|tests|spec|lint|dry|dry-?run|notes|build|preview-local|validate|verify|status|plan|help|local|maven-local(?:-repository)?)$/;

/** These skip the patterns, which take a moment to compile. */
const COMMONEST = ['test', 'build', 'lint', 'check', 'typecheck', 'format'];

const MEANINGS: readonly (readonly [RegExp, Permission, string])[] = [
  [/(?:^|-)(?:pre|post|un|re)?(?:publish|release)(?:-|$)/, 'publish', 'publishes or releases'],
  [/(?:^|-)(?:pre|post|un|re)?(?:deploy|ship|rollout|promote|provision|upload)(?:-|$)/, 'change-remote', 'deploys'],
  [/^push(?:-|$)|(?:build|docker|image|images|git|db|helm|ecr|prod)-push(?:-|$)/, 'change-remote', 'pushes something'],
  [
    /(?:^|-)(?:(?:terraform|terragrunt|tf|tofu|infra|k8s|kube|kubectl|helm)-(?:.*-)?(?:apply|upgrade|uninstall)|helm-install|pulumi-up|s3-sync|sync-s3|apply-(?:terraform|tf|infra|k8s))(?:-|$)/,
    'change-remote',
    'changes infrastructure',
  ],
  [
    /(?:^|-)(?:rotate-(?:secret|key|credential)s?|(?:secret|key|credential)s?-rotate)(?:-|$)/,
    'secrets',
    'replaces credentials',
  ],
  [/(?:^|-)(?:decrypt-(?:secrets?|env)|(?:secrets?|env)-(?:decrypt|pull))(?:-|$)/, 'secrets', 'fetches credentials'],
  [
    /^rollback$|(?:^|-)(?:(?:prod|production|staging)-(?:ssh|console|shell|restart|scale|rollback)|(?:ssh|console|shell|restart|scale|rollback)-(?:prod|production|staging))(?:-|$)/,
    'change-remote',
    'changes a deployed environment',
  ],
  [/(?:^|-)(?:destroy|teardown|nuke)(?:-|$)/, 'destroy-remote', 'destroys something'],
  [/(?:^|-)(?:drop|dropdb|wipe|truncate)(?:-|$)/, 'discard-work', 'drops data'],
  [
    /(?:db|database|migrate|migration|migrations|ecto|schema|prisma|data)-(?:.*-)?(?:fresh|refresh|reset|purge|flush|rollback|replant)(?:-|$)|(?:reset|purge|flush)-(?:db|database|data)|^db-schema-load/,
    'discard-work',
    'drops data',
  ],
  [
    /(?:^|-)(?:(?:migrate|migrations?)-(?:down|undo|revert)|(?:db|database)-(?:clear|clean|delete|restore)|(?:clear|clean|delete|restore|reset)-(?:(?:prod|production|staging|dev)-)?(?:db|database)|docker-prune)(?:-|$)/,
    'discard-work',
    'drops data',
  ],
];

const CHANGES_DATA =
  /(?:^|-)(?:migrate|migrations?|seeds?|backfill|db|database|flyway|liquibase|apply|sync|import|restore|reset|delete|purge|cleanup)(?:-|$)/;
const WRITES_SOURCE = /(?:^|-)(?:generate|make|new|types|migrations?-create|create-migration)(?:-|$)/;
/** `prodDebug` is an Android build variant. */
const DEPLOYED = /(?:^|-)(?:prod|production|prd|staging)(?:-(?!debug)|$)/;

interface Meaning {
  /** `migrate` is routine, unless the line names a deployed environment. */
  readonly action: Permission | 'migrate';
  readonly what: string;
}

/** What a task's name says that it does beyond the project, if anything. */
export function meaningOf(task: string): Meaning | undefined {
  if (COMMONEST.includes(task)) return undefined;
  // Gradle names a task by its project's path, and only the last part is the task's own.
  const own = task.startsWith(':') ? task.slice(task.lastIndexOf(':') + 1) : task;
  const name = own
    .replace(/([a-z\d])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-');
  // In `deploy:test`, the test is where it goes. `deploy_test` is a file of tests.
  if (EXAMINES.test(name) && !/-and-/.test(name) && !/^(?:deploy|publish)[:-]test$/.test(own)) return undefined;
  const onlyPrepares =
    PREPARES.test(name.split('-')[0] as string) &&
    !/-and-|^(?:build(?:-docker|-images?)?|test)-(?:deploy|publish|push)$|^clean-(?:db|database)$/.test(name);
  if (onlyPrepares || /drag-?(?:and-|n-)?drop|(?:file|image)-upload|(?:pre|post)-push/.test(name)) return undefined;
  const meaning = MEANINGS.find(([pattern]) => pattern.test(name));
  if (meaning) return { action: meaning[1], what: meaning[2] };
  if (!CHANGES_DATA.test(name) || WRITES_SOURCE.test(name)) return undefined;
  return DEPLOYED.test(name)
    ? { action: 'change-remote', what: 'changes a deployed environment' }
    : { action: 'migrate', what: 'changes data' };
}
