import { startOpenCode } from '../support/opencode';
import { openCodeSuite } from './opencode-family';

openCodeSuite('opencode', startOpenCode);
