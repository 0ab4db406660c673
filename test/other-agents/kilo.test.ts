import { startKilo } from '../support/kilo';
import { openCodeSuite } from './opencode-family';

openCodeSuite('kilo', startKilo);
