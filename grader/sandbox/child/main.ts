import { serve } from "./serve";

serve();
process.exit();
