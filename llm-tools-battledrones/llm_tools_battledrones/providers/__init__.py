"""All that differs between llm's provider plugins, and every use of llm's internals.

`family.Family` sends a request through any plugin. Each other family overrides what its plugin or its
provider does differently, and `families.family_of` picks one for a model.
"""
