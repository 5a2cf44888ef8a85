// Preselects the browser's own time zone for a new class.

const select = document.querySelector("#time_zone");
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if ([...select.options].some((option) => option.value === timeZone)) select.value = timeZone;
