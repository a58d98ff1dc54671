// Brings the database up to date and exits. The services do the same as they start, but under a probe's deadline.
import { log } from '#config/log';
import { readSettings } from '#config/read-settings';
import { failToStart } from '#config/run-service';
import { serviceVariables } from '#config/settings';
import { openDataSource } from '#storage/database/connect';

try {
  const { DATABASE_URL } = readSettings(serviceVariables.pick({ DATABASE_URL: true }));
  await (await openDataSource(DATABASE_URL)).destroy();
  log.info({ service: 'migrate' }, 'The database is up to date');
} catch (error) {
  failToStart(error);
}
