// In a file of its own, because the Content-Security-Policy allows no inline script.
SwaggerUIBundle({ url: "/api/openapi.json", dom_id: "#docs", validatorUrl: null });
