import { z } from 'zod';

// The page's content security policy forbids eval, which zod would otherwise try as each schema is defined.
z.config({ jitless: true });
