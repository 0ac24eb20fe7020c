import { describe } from 'vitest';
import { verdicts } from './table.ts';

describe('files that hold credentials by custom', () => {
  verdicts(`
    gate cat infra/terraform.tfstate
    gate cat terraform.tfstate.1700000000.backup
    gate cat secrets.auto.tfvars
    gate jq . service-account-key.json
    gate cat serviceAccountKey.json
    gate cat client_secret_1.apps.googleusercontent.com.json
    gate cat app-firebase-adminsdk-abc12-0123456789.json
    gate cat .streamlit/secrets.toml
    gate cat android/key.properties
    gate cat .pypirc
    gate cat .vault_pass.txt
    gate cat .docker/config.json
    gate cat .dev.vars.production
    gate cat /usr/local/etc/npmrc
    gate cat server.key.bak
    gate cat id_rsa.old
    gate cat prod.env~
    gate zcat server.key.gz
    gate rg -g '*.tfstate*' password
    allow rg -g '*.ts*' password
    allow cat .dev.vars.example
    allow cat .secrets.baseline
    allow cat chart/templates/secrets.yaml
    allow cat credentials.example.json
    allow cat client_secret.example.json
    allow python -m unittest tests.secret
    allow cat src/credentials.ts
    allow cat deploy_key.pub cert.pem.bak
    allow ls -l terraform.tfstate
  `);
});

describe('a JSON file loaded without its ending', () => {
  verdicts(
    `
    gate node -p "require('./serviceAccountKey')"
    allow node -p "require('./package')"
    `,
    { files: { 'serviceAccountKey.json': '{}', 'package.json': '{}' } },
  );
});

describe('variables that hold credentials', () => {
  verdicts(`
    gate echo $REDIS_URL
    gate echo $DATABASE_URL_UNPOOLED
    gate printenv SQLALCHEMY_DATABASE_URI
    gate node -p process.env.MONGO_URL
    gate echo $SLACK_WEBHOOK_URL
    gate echo $AZURE_STORAGE_CONNECTION_STRING
    gate echo $GITHUB_TOKEN_RO
    gate echo $OPENAI_KEY_2
    gate echo $SSHPASS
    allow echo $BASE_URL $TOKEN_LIMIT $PASSWORD_MIN_LENGTH $REDIS_HOST $OLDPWD
    allow REDIS_URL=redis://localhost; echo $REDIS_URL
  `);
});
