import { query } from '../params';
import { type Routes, route } from './route';

export const SAVINGS_ROUTES: Routes = {
  'GET savings': route(
    { summary: 'What to change to spend less', params: { query }, answer: (a) => a.Savings },
    ({ service, params }) => service.savings(params.query),
  ),
};
