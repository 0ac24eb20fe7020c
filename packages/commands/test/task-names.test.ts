import { describe } from 'vitest';
import { verdicts } from './shell/table.ts';

describe('tasks that change data', () => {
  verdicts(`
    gate npm run migrate:prod
    gate make prod-migrate
    gate npm run seed -- --env=prod
    gate NODE_ENV=production npm run db:seed
    gate export APP_ENV=staging; yarn migrate
    gate make migrate ENV=prod
    gate STAGE=prod ./scripts/migrate.sh
    gate ./scripts/migrate.sh production
    gate python scripts/backfill.py --env production
    gate ./gradlew flywayMigrate -Penv=prod
    gate npm run migrate down
    gate go run ./cmd/migrate down
    gate ./scripts/db.sh reset
    gate python -m app.cli db drop
    gate python scripts/seed.py --truncate
    gate npm run migrate -- --host db.example.com
    allow npm run migrate up
    allow npm run migrate -- --host=localhost
    allow make down
    allow python scripts/import_csv.py data/prod.csv
    allow ./gradlew syncProdDebugLibJars
    allow npm run reset
    allow npm run db:migrate
    allow NODE_ENV=test npm run db:seed
    allow make migrate ENV=dev
    allow npm run seed -- products
    allow npm run migration:generate -- add-production
    allow NODE_ENV=production npm run build
    allow NODE_ENV=production npm run db:generate
    allow NODE_ENV=production npm run build && npm run db:migrate
    allow npm run start:prod
    allow make build ENV=prod
  `);
});

describe('names that say a task is not routine', () => {
  verdicts(`
    gate make terraform-apply
    gate just tf-apply
    gate make helm-upgrade
    gate npm run pulumi:up
    gate npm run sync:s3
    gate npm run secrets:rotate
    gate npm run migrate:down
    gate npm run migration:revert
    gate make db-restore
    gate make clean-db
    gate ./scripts/reset_prod_db.sh
    gate npm run deploy:test
    gate make build-docker-push
    gate npm run console:prod
    gate make secrets-decrypt
    allow python deploy_test.py
    allow npm run deploy:check
    allow make terraform-plan
    allow make apply-format
    allow npm run infra:up
    allow npm run data:clean
    allow npm run restore-cache
    allow make clean
  `);
});

describe('arguments that send the result elsewhere', () => {
  verdicts(`
    gate ./scripts/build.sh --push
    gate npm run dist -- --publish always
    gate make image PUSH=1
    allow npm run dist -- --publish never
    allow ./scripts/build.sh --push=false
    allow ./scripts/build.sh --no-push
    allow make image PUSH=0 SKIP_PUSH=1
    allow python manage.py check --deploy
  `);
});

describe('installing from a manifest that the line edited', () => {
  verdicts(
    `
    gate echo "gem 'x'" >> Gemfile && bundle install
    gate sed -i 's/requests/requets/' pyproject.toml && uv sync
    gate echo 'x = "1"' >> Cargo.toml && cargo fetch
    gate sed -i 's/a/b/' package-lock.json && npm ci
    gate cd src && echo x >> ../pyproject.toml && uv sync
    allow rm -f package-lock.json && npm install
    allow npm install && npm ci
    allow uv lock && uv sync
    allow uv sync && sed -i 's/a/b/' pyproject.toml
    allow sed -i 's/a/b/' README.md && uv sync
    allow rm -rf .venv && uv sync
    allow go mod init example.com/a && go mod tidy
    `,
    { files: { Gemfile: '', 'pyproject.toml': '', 'Cargo.toml': '', 'package-lock.json': '' } },
  );
});
