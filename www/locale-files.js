/** @type {Record<string, URL>} Each is written out, so that a bundler can follow it. */
export const LOCALE_FILES = {
  'element/es': new URL('./locales/element/es.json', import.meta.url),
  'element/ko': new URL('./locales/element/ko.json', import.meta.url),
  'late/en': new URL('./locales/late/en.json', import.meta.url),
  'late/es': new URL('./locales/late/es.json', import.meta.url),
  'late/ko': new URL('./locales/late/ko.json', import.meta.url),
  'course/en': new URL('./locales/course/en.json', import.meta.url),
  'course/es': new URL('./locales/course/es.json', import.meta.url),
  'course/ko': new URL('./locales/course/ko.json', import.meta.url),
  'models/en': new URL('./locales/models/en.json', import.meta.url),
  'models/es': new URL('./locales/models/es.json', import.meta.url),
  'models/ko': new URL('./locales/models/ko.json', import.meta.url),
};
