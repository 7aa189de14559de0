import { PipelineLab } from './element/element.js';
import { LabCode } from './element/lab-code.js';
import { LabSet } from './element/lab-set.js';
import { LabTask } from './element/lab-task.js';
import { LabValue } from './element/lab-value.js';
import { OutdatedLab, isOutdated } from './element/outdated.js';

// A page may well include the module twice.
if (globalThis.customElements && !customElements.get('pipeline-lab')) {
  const elements = isOutdated()
    ? { 'pipeline-lab': OutdatedLab }
    : {
        'pipeline-lab': PipelineLab,
        'lab-set': LabSet,
        'lab-code': LabCode,
        'lab-value': LabValue,
        'lab-task': LabTask,
      };
  for (const [name, element] of Object.entries(elements)) customElements.define(name, element);
}

export { PipelineLab };
