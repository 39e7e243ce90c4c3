// Starts Swagger UI, authorised with the key in the address or the one that this tab was given.

import { expire, onTokenChange, setToken, token } from "../shared/token.js";

const { SwaggerUIBundle } = /** @type {any} */ (window);

/** Keeps what is typed under Authorize for this tab. Swagger UI's own setting would keep it for good. */
const keepForTab = () => ({
  statePlugins: {
    auth: {
      wrapActions: {
        /** @type {(original: Function) => (given: {bearer?: {value?: string}}) => unknown} */
        authorize: (original) => (given) => {
          if (given.bearer?.value) setToken(given.bearer.value);
          return original(given);
        },
        /** @type {(original: Function) => (names: string[]) => unknown} */
        logout: (original) => (names) => {
          if (names.includes("bearer")) expire(token);
          return original(names);
        },
      },
    },
  },
});

/** @returns {void} */
function authorize() {
  if (token) ui.preauthorizeApiKey("bearer", token);
}

const ui = SwaggerUIBundle({
  dom_id: "#swagger-ui",
  url: "../openapi.json",
  deepLinking: true,
  tryItOutEnabled: true,
  // The default validator would send our address to a third party.
  validatorUrl: "none",
  plugins: [keepForTab],
  onComplete: authorize,
});
onTokenChange(authorize);
